"""Motors and the like, as retailers list them."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.tables.schema import Field, Schema
from huellitas_desktop.values.field_type import FieldType


def _spec(name: str, title: str, field_type: FieldType = FieldType.QUANTITY) -> Field:
    return Field(name, title, field_type, is_spec=True, is_rough=True)


_SPECS = (
    _spec("weight_g", N_("Weight (g)")),
    _spec("length_mm", N_("Length (mm)")),
    _spec("width_mm", N_("Width (mm)")),
    _spec("height_mm", N_("Height (mm)")),
    _spec("shaft_diameter_mm", N_("Shaft (mm)")),
    _spec("gear_ratio", N_("Gear ratio")),
    _spec("rated_voltage_v", N_("Voltage (V)")),
    _spec("no_load_speed_rpm", N_("No-load speed (rpm)")),
    _spec("no_load_current_ma", N_("No-load current (mA)")),
    _spec("stall_current_ma", N_("Stall current (mA)")),
    _spec("stall_torque_ozin", N_("Stall torque (oz·in)")),
    _spec("encoder", N_("Encoder"), FieldType.YES_NO),
    _spec("nema_size", N_("NEMA size")),
    _spec("steps_per_rev", N_("Steps per turn")),
    _spec("holding_torque_ozin", N_("Holding torque (oz·in)")),
    _spec("spec_count", N_("Specs")),
    Field("raw_specs_json", N_("Raw specs"), nested=True),
)

PARTS = Schema(
    name="parts",
    title=N_("Parts"),
    table="hd_part",
    description=N_("Motors and their specs, from any retailer"),
    fields=(
        Field("source", N_("Source")),
        Field("sku", N_("Code"), FieldType.CODE, vital=True, never_cleared=True),
        Field("name", N_("Name"), vital=True, never_cleared=True),
        Field("brand", N_("Brand")),
        Field("category", N_("Category")),
        Field("status", N_("Status")),
        Field("url", N_("Web address")),
        Field("price", N_("Price"), FieldType.MONEY, currency="currency", vital=True),
        Field("currency", N_("Currency"), FieldType.CURRENCY, vital=True),
        *_SPECS,
    ),
    key=("source", "sku"),
    together=(("price", "currency"), tuple(field.name for field in _SPECS)),
)
