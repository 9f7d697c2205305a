"""Invented price lists and delivery notes as PDFs, and photographs of them."""

import io
import random
from decimal import Decimal

import numpy as np
import pypdfium2
from PIL import Image, ImageFilter
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

THINGS = [
    "Alimento",
    "Collar",
    "Correa",
    "Comedero",
    "Shampoo",
    "Piedras",
    "Juguete",
    "Cepillo",
    "Snack",
    "Cucha",
]
SORTS = [
    "adulto",
    "cachorro",
    "reforzado",
    "liviano",
    "natural",
    "premium",
    "regulable",
    "de viaje",
]
TAILS = ["", "", " x 3 kg", " x 15 kg", " 500 ml", " N 4"]
LONG = " con costuras dobles y hebilla de acero para razas medianas y grandes"


def items(count, seed=0, long_names=False):
    """Codes, names and prices."""
    chance = random.Random(seed)
    return [
        (
            f"A{1000 + at}",
            f"{chance.choice(THINGS)} {chance.choice(SORTS)}{chance.choice(TAILS)}{LONG if long_names and at % 3 == 1 else ''}",
            Decimal(chance.randrange(15_000, 9_000_000)) / 100,
        )
        for at in range(count)
    ]


def money(amount):
    return f"{amount:,.2f}".translate(str.maketrans(",.", ".,"))


def as_stored(rows):
    return [(code, name, f"{price:.2f}") for code, name, price in rows]


def table_pdf(
    rows,
    widths,
    *,
    above=(),
    ruled=False,
    repeat=True,
    align="TOP",
    size=9,
    style=(),
    password=None,
):
    """The first row is the header. Long texts wrap, and every page has a letterhead and a footer."""
    text = ParagraphStyle("text", fontName="Helvetica", fontSize=size, leading=size * 1.2)
    cells = [[Paragraph(cell, text) if len(cell) > 30 else cell for cell in row] for row in rows]
    look = [
        ("FONTSIZE", (0, 0), (-1, -1), size),
        ("ALIGN", (2, 0), (-1, -1), "RIGHT"),
        ("VALIGN", (0, 0), (-1, -1), align),
        *style,
    ]
    look += [("GRID", (0, 0), (-1, -1), 0.5, colors.grey)] if ruled else []

    def furniture(canvas, page):
        canvas.setFont("Helvetica-Bold", 12)
        canvas.drawString(60, 800, "Mayorista del Sur")
        canvas.setFont("Helvetica", 8)
        canvas.drawString(60, 35, "Tel. 4555-0100")
        canvas.drawRightString(540, 35, f"Página {page.page}")

    story = [
        *(Paragraph(line, text) for line in above),
        Spacer(1, 12),
        Table(cells, widths, repeatRows=int(repeat), style=look),
    ]
    SimpleDocTemplate(content := io.BytesIO(), pagesize=A4, invariant=True, encrypt=password).build(
        story, furniture, furniture
    )
    return content.getvalue()


def price_list(rows, **how):
    cells = [(code, name, f"$ {money(price)}") for code, name, price in rows]
    return table_pdf([("Código", "Descripción", "Precio"), *cells], (60, 260, 90), **how)


def delivery_note(lines, total=None, **how):
    """Each line is a code, a name, a quantity and a price. A fifth figure is a total of its own."""
    sums = [line[4] if len(line) > 4 else line[2] * line[3] for line in lines]
    cells = [
        (line[0], line[1], str(line[2]), money(line[3]), money(one))
        for line, one in zip(lines, sums, strict=True)
    ]
    foot = ("", "", "", "Total", money(total or sum(sums)))
    above = ["Remito N° 0001-00004512", "Proveedor: Mayorista del Sur", "Fecha: 25/03/2025"]
    header = ("Código", "Descripción", "Cantidad", "Precio", "Importe")
    return table_pdf([header, *cells, foot], (55, 190, 60, 75, 85), above=above, **how)


def drawn(*pages, font="Helvetica", size=10, turn=0):
    """Each page is a list of (x, line, text), and perhaps a font. A negative x is a right edge."""
    canvas = Canvas(content := io.BytesIO(), A4, invariant=True)
    for page in pages:
        if turn:
            canvas.translate(A4[0], 0)
            canvas.rotate(turn)
        for x, line, text, *own in page:
            canvas.setFont(own[0] if own else font, size)
            (canvas.drawRightString if x < 0 else canvas.drawString)(
                abs(x), (540 if turn else 790) - 14 * line, text
            )
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def image_of(pdf, page=0, width=1240, height=None):
    sheet = pypdfium2.PdfDocument(pdf)[page]
    image = sheet.render(width / sheet.get_width()).to_pil().convert("RGB")
    return image.crop((0, 0, width, height)) if height else image


def photographed(image, tilt=0.0, blur=0.0, lean=0.0, seed=0):
    """Turned by `tilt` degrees, narrower at the top by `lean`, in uneven light and with grain."""
    width, height = image.size
    spill = lean * width
    corners = (-spill, 0, 0, height, width, height, width + spill, 0)
    image = image.transform(
        image.size, Image.Transform.QUAD, corners, Image.Resampling.BICUBIC, fillcolor="white"
    )
    image = image.rotate(tilt, Image.Resampling.BICUBIC, expand=True, fillcolor=(150, 130, 110))
    pixels = np.asarray(image.filter(ImageFilter.GaussianBlur(blur)), float)
    light = np.linspace(0.95, 0.72, image.width)[None, :, None]
    grain = np.random.default_rng(seed).normal(0, 4, pixels.shape[:2])[..., None]
    return Image.fromarray((pixels * light + grain).clip(0, 255).astype(np.uint8))


def saved(image, form="JPEG", **options):
    image.save(content := io.BytesIO(), form, **options)
    return content.getvalue()
