"""What can be wrong with a part's row."""

from huellitas_desktop.base.i18n import N_
from huellitas_desktop.importing.problems import MIXED_DECIMALS
from huellitas_desktop.tables.problem import HELD, NOTICE, declare
from huellitas_desktop.tables.question import Answer

# fmt: off
OTHER_RETAILER = declare(
    "other-retailer", HELD, N_("Code of another retailer"),
    N_("This code is stored for a part from {stored}. Give the file's source, to keep them apart."),
    (N_("They are the same products"), Answer("allow_renames", True)))
SPEC_VOLTAGES = declare(
    "spec-voltages", NOTICE, N_("Several rated voltages"),
    N_("“{label}” is “{value}”, which is not one voltage, so it is not used."))
SPEC_NO_UNIT = declare(
    "spec-no-unit", NOTICE, N_("Spec with no unit"),
    N_("“{label}: {value}” has no unit, so {field} stays empty. Give the label's unit."))
SPEC_WRONG_UNIT = declare(
    "spec-wrong-unit", NOTICE, N_("Spec in the wrong kind of unit"),
    N_("“{label}: {value}” is not in a unit of {field}, which stays empty."))
SPEC_UNREADABLE = declare(
    "spec-unreadable", NOTICE, N_("Unreadable spec"),
    N_("“{label}: {value}” could not be read as {field}, and stays raw."))
SPEC_UNCLEAR = declare(
    "spec-unclear", NOTICE, N_("Spec with an unclear decimal mark"),
    N_("“{label}: {value}” can be read two ways, so {field} stays empty."),
    *MIXED_DECIMALS.remedies)
SPEC_CONFLICT = declare(
    "spec-conflict", NOTICE, N_("Specs that disagree"),
    N_("“{label}: {value}” disagrees with another spec, so {field} stays empty."))
SPEC_OTHER_VOLTAGE = declare(
    "spec-other-voltage", NOTICE, N_("Spec at another voltage"),
    N_("“{label}: {value}” is not known to be at the part's voltage, so {field} stays empty."))
SPEC_INNER_SPEED = declare(
    "spec-inner-speed", NOTICE, N_("Speed before the gears"),
    N_("“{label}: {value}” is the motor's own speed and not its output's, so it stays raw."))
SPEC_RANGE = declare(
    "spec-range", NOTICE, N_("Spec given as a range"),
    N_("“{label}: {value}” is a range, so {field} is its middle."))
SPECS_BROKEN = declare(
    "specs-broken", NOTICE, N_("Specs that are not JSON"),
    N_("The specs “{value}” are not a JSON object, and are only kept as text."))
FEWER_ROWS = declare(
    "fewer-rows", NOTICE, N_("Far fewer rows than last time"),
    N_("Source “{source}”: {count} rows, against {last} last time. The file may be cut short."),
    needs_a_look=True)
# fmt: on
