"""Mexico's electronic invoices, CFDI 3.2 to 4.0."""

import re
from typing import Any

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.readers.invoices.invoice import as_delivery, number, pack_of, parsed
from huellitas_desktop.tables.document import Document

_ROOT = re.compile(r"<(\w+:)?Comprobante\s[^>]*www\.sat\.gob\.mx/cfd/")


def is_cfdi(text: str) -> bool:
    return text[:200].lstrip().startswith("<") and bool(_ROOT.search(text, 0, 50_000))


def _of(element: Any) -> dict[str, str]:
    """Version 3.2 begins its attributes in lower case."""
    return {} if element is None else {name.lower(): value for name, value in element.items()}


def read(text: str) -> Document:
    root = parsed(text)
    own, issuer = _of(root), _of(root.find("{*}Emisor"))
    sort = own.get("tipodecomprobante", "I")[:1].upper()
    if sort in ("P", "N"):
        sentence = N_("This CFDI records a payment or wages, not goods. There is nothing to load.")
        raise Refusal("no-rows", Message(sentence))
    folio = own.get("folio") and "-".join(filter(None, (own.get("serie"), own["folio"])))
    folio = folio or _of(root.find("{*}Complemento/{*}TimbreFiscalDigital")).get("uuid", "")
    currency = own.get("moneda", "MXN")
    heading = {
        "supplier": issuer.get("nombre") or issuer.get("rfc", ""),
        "delivery_note": f"NC {folio}" if sort == "E" else folio,
        "shipment_date": own.get("fecha", "")[:10],
        "currency": "" if currency == "XXX" else currency,
    }
    lines = [
        _line(_of(one), is_priced=sort != "T") for one in root.iterfind("{*}Conceptos/{*}Concepto")
    ]
    taxes = _of(root.find("{*}Impuestos"))
    local = _of(root.find("{*}Complemento/{*}ImpuestosLocales"))
    added = (taxes.get("totalimpuestostrasladados"), local.get("totaldetraslados"))
    withheld = (taxes.get("totalimpuestosretenidos"), local.get("totalderetenciones"))
    tax = sum(number(one) or 0 for one in added) - sum(number(one) or 0 for one in withheld)
    foot = {
        "Descuento": "" if any(line["discount"] for line in lines) else own.get("descuento", ""),
        "IVA y otros impuestos": str(tax),
        "Total": own.get("total", ""),
    }
    return as_delivery("CFDI", heading, lines, foot, is_credit=sort == "E")


def _line(concept: dict[str, str], *, is_priced: bool) -> dict[str, str]:
    """`Importe` is before the line's discount. A transfer's amounts are all zero."""
    total, discount = concept.get("importe", ""), number(concept.get("descuento"))
    if discount and (gross := number(total)) is not None:
        total = f"{gross - discount:f}"
    return {
        "sku": concept.get("noidentificacion", ""),
        "name": concept.get("descripcion", ""),
        "quantity": concept.get("cantidad", ""),
        "unit of measure": pack_of(concept.get("claveunidad", "")),
        "price": concept.get("valorunitario", "") if is_priced else "",
        "discount": f"{discount:f}" if discount else "",
        "total": total if is_priced else "",
    }
