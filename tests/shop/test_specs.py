from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from huellitas_desktop.shop.parts.specs.labels import suggestion
from huellitas_desktop.shop.parts.specs.part import Reader, Spec, read_part

OZIN_PER_KGCM = 13.88739


def read(specs, name="", marks="", **answers):
    reader = Reader(answers.get("targets", {}), answers.get("units", {}), frozenset(marks))
    part = read_part([Spec(*pair) for pair in specs.items()], name, reader)
    return part.values, [remark.cause.code for remark in part.remarks]


def size(*sides):
    return dict(zip(("length_mm", "width_mm", "height_mm"), sides, strict=False))


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Weight", "30.6g / 1.1oz", {"weight_g": 30.6}), ("Weight", "1.1oz (30.6 g)", {"weight_g": 30.6}),
        ("Product weight:", "approx. 9 grams (without wires)", {"weight_g": 9}), ("Weight (kg)", "4.10", {"weight_g": 4100}),
        ("weight_g", "32", {"weight_g": 32}), ("Weight (kg)", "250 g", {"weight_g": 250}), ("Peso", "0,25 kg", {"weight_g": 250}),
        ("Weight", "9.5 g 1", {"weight_g": 9.5}), ("Weight²", "½ lb*", {"weight_g": 226.8}),
        ("Shaft diameter", '1/4"', {"shaft_diameter_mm": 6.35}), ("Shaft Dia.", "1-1/2 in", {"shaft_diameter_mm": 38.1}),
        ("Shaft diameter", "Ø3 mm D-shaft", {"shaft_diameter_mm": 3}), ("Shaft diameter", "5 +0/-0.012 mm", {"shaft_diameter_mm": 5}),
        ("Size", "48.2 × 44.8 × 22.7 mm", size(48.2, 44.8, 22.7)), ("Dimensions", "23x11x29mm", size(23, 11, 29)),
        ("Size", '2.8" x 0.9" x 0.7" (70mm x 22mm x 18mm)', size(70, 22, 18)), ("Size", "25D x 52L mm", size(52, 25, 25)),
        ("Motor Size", "37D * 72.5L mm", size(72.5, 37, 37)), ("Size", "Ø12 × 26 mm", size(26, 12, 12)),
        ("Size", "42.3 mm square × 38 mm", size(38, 42.3, 42.3)), ("Size (D x L)", "20 x 41 mm", size(41, 20, 20)),
        ("Size", "12mm diameter x 26mm long", size(26, 12, 12)), ("Dimensions (W×H×L) (cm)", "1 x 2 x 3", size(30, 10, 20)),
        ("Size", "20W x 36H x 40L mm", size(40, 20, 36)), ("Size", "L40 x W20 x H36 mm", size(40, 20, 36)), ("Size", "40 x 20 mm", size(40, 20)),
        ("Diameter ( mm)", "37", {"width_mm": 37, "height_mm": 37}),
        ("Gear ratio", "224:1", {"gear_ratio": 224}), ("Reduction Ratio", "1 : 48", {"gear_ratio": 48}),
        ("Gear ratio", "78.125:1", {"gear_ratio": 78.125}), ("Gear ratio", "1/64", {"gear_ratio": 64}), ("Gear ratio", "30", {"gear_ratio": 30}),
        ("Stall torque", "0.8kg.cm", {"stall_torque_ozin": 11.11}), ("Stall torque kg*cm", "8*", {"stall_torque_ozin": 111.1}),
        ("Stall Torque", "23 kg.cm (319 oz.in)", {"stall_torque_ozin": 319}), ("Stall torque", "2.2kg/cm", {"stall_torque_ozin": 30.55}),
        ("Stall torque", "2 in-lbs", {"stall_torque_ozin": 32}), ("Stall torque", "800 gf.cm min", {"stall_torque_ozin": 11.11}),
        ("Holding torque", "400 mN·m", {"holding_torque_ozin": 56.64}), ("Holding Torque", "40N.cm", {"holding_torque_ozin": 56.64}),
        ("No-load speed", "11,500 RPM", {"no_load_speed_rpm": 11500}), ("no load rpm", "100", {"no_load_speed_rpm": 100}),
        ("Free-run speed", "90+/- 10% RPM", {"no_load_speed_rpm": 90}), ("Speed", "0.10 sec/60°", {"no_load_speed_rpm": 100}),
        ("No-load speed", "200 rpm ± 10 rpm", {"no_load_speed_rpm": 200}), ("Speed (s/60°)", "0.2", {"no_load_speed_rpm": 50}),
        ("Continuous No-Load Current", "150mA +/- 10%", {"no_load_current_ma": 150}), ("stallCurrent", "1.5A", {"stall_current_ma": 1500}),
        ("Rated Voltage", "DC 12V", {"rated_voltage_v": 12}), ("Operating voltage", "3 to 6 VDC", {}), ("Weight", "N/A", {}),
        ("Step angle", "1.8°", {"steps_per_rev": 200}), ("Stride Angle", "5.625°/64", {"steps_per_rev": 4096}),
        ("Steps per revolution", "400", {"steps_per_rev": 400}), ("Frame size", "NEMA-17", {"nema_size": 17}),
        ("Encoders?", "N", {"encoder": 0}), ("Encoder resolution", "64 CPR", {"encoder": 1}),
        ("Shipping weight", "1 kg", {}), ("Rated torque", "1 kg·cm", {}), ("Max voltage", "9 V", {}), ("Cable length (cm)", "20", {}),
    ],
)  # fmt: skip
def test_one_spec(label, text, expected):
    assert read({label: text}) == (pytest.approx(expected, rel=1e-3), [])


@pytest.mark.parametrize(
    ("label", "text", "code"),
    [
        ("Stall torque", "12", "spec-no-unit"), ("Weight", "5 V", "spec-wrong-unit"), ("Stall torque", "2.5 kg", "spec-wrong-unit"),
        ("Weight (g)", "3 pcs", "spec-wrong-unit"), ("Weight", "light", "spec-unreadable"), ("Weight", "-5 g", "spec-unreadable"),
        ("Weight", "9 g or 55 g", "spec-unreadable"), ("Size", "22", "spec-unreadable"), ("Size", "1 x 2 x 3", "spec-no-unit"),
        ("Gear ratio", "5 V", "spec-unreadable"), ("Gear ratio", "1:0", "spec-unreadable"), ("Peso", "1.200 g", "spec-unclear"),
        ("Speed (3-6V)", "200 rpm", "spec-unreadable"), ("Frame size", "42 mm", "spec-unreadable"),
    ],
)  # fmt: skip
def test_what_stays_empty_and_is_reported(label, text, code):
    assert read({label: text}) == ({}, [code])


def test_a_range_is_its_middle_and_says_so():
    assert read({"Weight": "30–34 g"}) == ({"weight_g": 32}, ["spec-range"])


def test_the_files_decimal_mark_decides():
    assert read({"Peso": "1.200 g"}, marks=",")[0] == {"weight_g": 1200}


@pytest.mark.parametrize(
    ("specs", "voltage", "torque", "remarks"),
    [
        ({"Stall torque @ 4.8V": "1 kg·cm", "Stall torque @ 6V": "2 kg·cm"}, 6, 2, []),
        (
            {
                "Stall torque @ 3V": "1 kg·cm",
                "Speed at 3V": "5 rpm",
                "Stall torque (6VDC)": "2 kg·cm",
            },
            3,
            1,
            [],
        ),
        ({"Stall torque": "1 kg·cm (4.8V), 2 kg·cm (6V)", "Rated voltage": "4.8 V"}, 4.8, 1, []),
        ({"Stall torque": "4.8V: 1kg-cm; 6.0V: 2kg-cm", "Operating voltage": "4.8-6V"}, 6, 2, []),
        ({"Stall Torque (4.8V/6.0V)": "1.9/2.0 kg.cm"}, 6, 2, []),
        ({"Stall torque": "2 kg·cm", "Speed @ 6V": "5 rpm"}, 6, 2, []),
        (
            {"Stall torque @ 6V": "2 kg·cm", "Rated voltage": "12V"},
            12,
            None,
            ["spec-other-voltage"],
        ),
        (
            {"Stall torque": "2 kg·cm", "Speed @ 6V": "5 rpm", "Speed @ 3V": "2 rpm"},
            6,
            None,
            ["spec-other-voltage"],
        ),
        (
            {"Stall torque @ 6V": "2 kg·cm", "Stall torque (6V)": "9 kg·cm"},
            6,
            None,
            ["spec-conflict"],
        ),
    ],
)
def test_one_voltage_for_each_part(specs, voltage, torque, remarks):
    values, found = read(specs)
    expected = torque and pytest.approx(torque * OZIN_PER_KGCM, rel=1e-4)
    assert (values["rated_voltage_v"], values.get("stall_torque_ozin"), found) == (
        voltage,
        expected,
        remarks,
    )


def test_plain_torque_depends_on_the_sort_of_motor():
    found = [
        list(read({"Torque": "2 kg-cm"}, name)[0])
        for name in ("Micro Servo", "Stepper", "Gearmotor")
    ]
    assert found == [["stall_torque_ozin"], ["holding_torque_ozin"], []]


def test_suggestions():
    labels = ("Stalling torque (6VDC)", "Wieght", "Shipping Weight (kg)", "Colour")
    assert list(map(suggestion, labels)) == ["stall_torque_ozin", "weight_g", None, None]


# Each unit's size comes from its definition, so these do not lean on Pint.
OUNCE, GRAVITY, INCH = Fraction("28.349523125"), Fraction("9.80665"), Fraction("25.4")
KGCM = 1000 * 10 / (OUNCE * INCH)
SPELLINGS = {
    ("Weight", "weight_g"): {"g": 1, "grams": 1, "kg": 1000, "KG": 1000, "oz": OUNCE, "lbs": 16 * OUNCE},
    ("Shaft diameter", "shaft_diameter_mm"): {"mm": 1, "cm": 10, '"': INCH, "″": INCH, "in": INCH, "inches": INCH},
    ("Stall current", "stall_current_ma"): {"mA": 1, "A": 1000, "amps": 1000},
    ("No-load speed", "no_load_speed_rpm"): {"rpm": 1, "RPM": 1, "r/min": 1, "rps": 60},
    ("Stall torque", "stall_torque_ozin"): {
        **dict.fromkeys(("oz·in", "oz-in", "oz.in", "ozf*in", "in-oz"), 1),
        **dict.fromkeys(("kg·cm", "kg⋅cm", "kgf-cm", "Kg.cm", "kgcm", "kg cm"), KGCM),
        "g·cm": KGCM / 1000, "kg·mm": KGCM / 10, "N·m": 100 * KGCM / GRAVITY, "mNm": KGCM / GRAVITY / 10, "lb-ft": 192,
    },
}  # fmt: skip
amounts = st.decimals("0.01", "999", places=2)


@given(st.sampled_from(list(SPELLINGS)), amounts, st.data())
def test_any_figure_in_any_spelling_converts(about, amount, data):
    label, field = about
    unit, factor = data.draw(st.sampled_from(list(SPELLINGS[about].items())))
    figure = str(amount).replace(".", data.draw(st.sampled_from(".,")))
    before, gap, tolerance, after = (
        data.draw(st.sampled_from(options))
        for options in (
            ["", "~", "approx. "],
            ["", " ", "\xa0"],
            ["", " ± 10%", "+/-5% "],
            ["", "*", "¹", " (typical)", " [2]"],
        )
    )
    spec = (
        {f"{label} ({unit})": figure}
        if data.draw(st.booleans())
        else {label: f"{before}{figure}{tolerance}{gap}{unit}{after}"}
    )
    assert read(spec) == ({field: pytest.approx(float(Fraction(amount) * factor), rel=1e-6)}, [])


@given(
    st.lists(amounts, min_size=3, max_size=3),
    st.sampled_from(["x", " x ", " × ", "*", " X "]),
    st.sampled_from(["", "mm", " mm"]),
    st.booleans(),
)
def test_any_three_dimensions(sides, times, each, with_inches):
    text = times.join(f"{side}{each}" for side in sides) + ("" if each else " mm")
    text += (
        " / " + " x ".join(f'{float(side) / 25.4:.2f}"' for side in sides) if with_inches else ""
    )
    assert read({"Size": text}) == (pytest.approx(size(*map(float, sides))), [])


@given(st.sampled_from([label for label, _field in SPELLINGS] + ["Size", "Gear ratio", "Step angle", "Encoder", "Voltage"]),
       st.lists(st.sampled_from([*"0123.,/-x±%\"°:~() ", "kg", "cm", "V", "mm", "sec/60", "½", "1e9"]), max_size=12))  # fmt: skip
def test_no_text_crashes_it_or_gives_a_figure_that_cannot_be(label, pieces):
    values, _remarks = read({label: "".join(pieces)})
    assert all(0 <= amount < 1e9 for amount in values.values())
