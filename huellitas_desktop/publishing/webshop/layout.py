"""The web shop's tables, as its database says that they are."""

from dataclasses import dataclass, replace
from typing import Any

import psycopg

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.store.database.server import check_can_see

ID, ROLE, PASSWORD, CATEGORY_ID = "id", "role", "password", "category_id"
CUSTOMER_ROLE = 2
WHOLE = {"smallint": 2**15, "integer": 2**31, "bigint": 2**63}
_NUMBERS = (*WHOLE, "numeric", "real", "double precision")
_TEXTS = ("character varying", "character", "text", "citext")


@dataclass(frozen=True)
class Column:
    name: str
    type: str
    length: int | None = None
    """The most characters, or digits."""
    scale: int | None = None
    required: bool = False
    """It takes no NULL and has no default."""
    has_default: bool = False

    @property
    def is_text(self) -> bool:
        return self.type in _TEXTS

    @property
    def blank(self) -> object:
        """What a required column gets when we have no value; None if nothing would do."""
        if self.type == "boolean":
            return False
        return 0 if self.type in _NUMBERS else "" if self.type in _TEXTS else None


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, Column]
    """By our field's name, where it has one, or else by its own."""


@dataclass(frozen=True)
class Layout:
    tables: dict[str, Table]
    """By kind, and `categories` where products refer to a table of them."""

    def table(self, kind: str) -> Table:
        """Refuses one that rows could not be added to."""
        if kind not in self.tables:
            sentence = N_("The web shop's database has no table “{name}”. Check its address.")
            raise Refusal("no-shop-table", Message(sentence, name=_TABLES[kind]))
        table = self.tables[kind]
        unusable = [_NAMES[kind][name] for name in _NEEDED[kind] if name not in table.columns]
        unusable += (
            column.name
            for name, column in table.columns.items()
            if column.required and (column.blank is None or name == ID)
        )
        if unusable:
            sentence = N_(
                "The web shop's table “{table}” cannot be filled: its column “{name}” is missing, "
                "or needs a value that we do not have. Ask whoever runs the web shop."
            )
            raise Refusal("shop-column", Message(sentence, table=table.name, name=unusable[0]))
        return table

    def column(self, kind: str, name: str) -> Column | None:
        """The one whose limits a field must meet."""
        if name == "category" and self.refers_to_categories:
            return self.table("categories").columns["name"]
        return self.tables[kind].columns.get(name)

    @property
    def refers_to_categories(self) -> bool:
        return "products" in self.tables and CATEGORY_ID in self.tables["products"].columns


_TABLES = {"products": "Producto", "customers": "Usuario", "categories": "Categoria"}
_NAMES = {
    "products": {
        ID: "idProducto",
        "name": "nombre",
        "price": "precio",
        "image": "img",
        "stock": "stockActual",
        "min_stock": "stockMinimo",
        "category": "categoria",
        CATEGORY_ID: "idCategoria",
        "brand": "marca",
        "description": "descripcion",
        "active": "activo",
    },
    "customers": {
        ID: "idUsuario",
        "first_name": "nombre",
        "last_name": "apellido",
        "email": "email",
        PASSWORD: "passwordHash",
        "address": "direccion",
        "phone": "telefono",
        "segment": "segmentoCliente",
        ROLE: "idRol",
    },
    "categories": {ID: "idCategoria", "name": "nombre"},
}
_NEEDED = {
    "products": (ID, "name", "price"),
    "customers": (ID, "email", PASSWORD, ROLE),
    "categories": (ID, "name"),
}


def _documented(kind: str, **columns: Column) -> Table:
    named = {name: replace(column, name=_NAMES[kind][name]) for name, column in columns.items()}
    return Table(_TABLES[kind], named)


def _text(length: int | None = None, *, required: bool = False) -> Column:
    return Column("", "character varying" if length else "text", length, required=required)


DOCUMENTED = Layout(
    {
        "products": _documented(
            "products",
            id=Column("", "integer"),
            name=_text(255, required=True),
            price=Column("", "numeric", 10, 2, required=True),
            image=_text(),
            stock=Column("", "integer", has_default=True),
            category=_text(100),
            brand=_text(100),
            description=_text(),
        ),
        "customers": _documented(
            "customers",
            id=Column("", "integer"),
            first_name=_text(100, required=True),
            last_name=_text(100, required=True),
            email=_text(255, required=True),
            password=_text(required=True),
            address=_text(),
            segment=_text(50),
            role=Column("", "integer", required=True),
        ),
    }
)

_COLUMNS = """
    SELECT table_name, column_name,
        CASE WHEN data_type = 'USER-DEFINED' THEN udt_name ELSE data_type END,
        COALESCE(character_maximum_length, numeric_precision), numeric_scale,
        is_nullable = 'NO' AND column_default IS NULL AND is_identity = 'NO',
        column_default IS NOT NULL OR is_identity = 'YES'
    FROM information_schema.columns
    WHERE lower(table_name) = lower(%s) AND is_generated = 'NEVER'
        AND (table_schema, table_name) IN (
            SELECT nspname, relname FROM pg_class JOIN pg_namespace AS s ON s.oid = relnamespace
            WHERE pg_table_is_visible(pg_class.oid))
    ORDER BY ordinal_position
"""


def read_layout(connection: psycopg.Connection[Any]) -> Layout:
    tables = {}
    for kind, wanted in _TABLES.items():
        found = connection.execute(_COLUMNS, [wanted]).fetchall()
        names = sorted({name for name, *_column in found})
        if len(names) > 1:
            sentence = N_(
                "The web shop's database has both “{one}” and “{other}”, so it is unclear which "
                "is in use. Ask whoever runs the web shop to rename the other."
            )
            raise Refusal("two-shop-tables", Message(sentence, one=names[0], other=names[1]))
        if not names:
            check_can_see(connection, [wanted])
        else:
            ours = {theirs.lower(): name for name, theirs in _NAMES[kind].items()}
            columns = (Column(*about) for _name, *about in found)
            tables[kind] = Table(
                names[0], {ours.get(c.name.lower(), f"their {c.name}"): c for c in columns}
            )
    return Layout(tables)
