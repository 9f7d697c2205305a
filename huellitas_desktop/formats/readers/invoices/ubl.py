"""UBL 2 invoices, credit notes and despatch advices, as used in Peppol, Peru and Colombia."""

import re
from decimal import Decimal
from typing import Any

from lxml import etree

from huellitas_desktop.base.errors import Refusal
from huellitas_desktop.base.i18n import N_, Message
from huellitas_desktop.formats.readers.invoices.invoice import as_delivery, number, pack_of, parsed
from huellitas_desktop.tables.document import Document

_NAMESPACE = "urn:oasis:names:specification:ubl:schema:xsd:"
_LINES = {
    "Invoice": ("InvoiceLine", "InvoicedQuantity"),
    "CreditNote": ("CreditNoteLine", "CreditedQuantity"),
    "DespatchAdvice": ("DespatchLine", "DeliveredQuantity"),
}
_CREDIT_CODE = "381"
_SUPPLIER_NAMES = (
    "Party/PartyName/Name",
    "Party/PartyLegalEntity/RegistrationName",
    "Party/PartyTaxScheme/RegistrationName",
)


def is_ubl(text: str) -> bool:
    return text[:200].lstrip().startswith("<") and _NAMESPACE in text[:8_000]


def _path(path: str) -> str:
    return re.sub(r"(^|/)", r"\1{*}", path)


def _text(element: Any, *paths: str) -> str:
    """Of the first of these that has any."""
    return next(filter(None, ((element.findtext(_path(path)) or "").strip() for path in paths)), "")


def read(text: str) -> Document:
    root = parsed(text)
    if etree.QName(root).localname == "AttachedDocument":  # Colombia's envelope
        root = parsed(_text(root, "Attachment/ExternalReference/Description"))
    if (sort := etree.QName(root).localname) not in _LINES:
        sentence = N_(
            "This UBL document is of the type {type}. Import the invoice or the despatch advice."
        )
        raise Refusal("no-rows", Message(sentence, type=sort))
    parties = ("AccountingSupplierParty", "DespatchSupplierParty")
    is_credit = sort == "CreditNote" or _text(root, "InvoiceTypeCode") == _CREDIT_CODE
    heading = {
        "supplier": _text(
            root, *(f"{party}/{name}" for party in parties for name in _SUPPLIER_NAMES)
        ),
        "delivery_note": ("NC " if is_credit else "") + _text(root, "ID"),
        "order_id": "" if is_credit else _text(root, "OrderReference/ID"),
        "shipment_date": _text(
            root, *(() if is_credit else ("Delivery/ActualDeliveryDate",)), "IssueDate"
        )[:10],
        "currency": _text(root, "DocumentCurrencyCode"),
    }
    tag, quantity = _LINES[sort]
    lines = [_line(one, quantity) for one in root.iterfind(_path(tag))]
    return as_delivery("UBL", heading, lines, _foot(root, is_credit=is_credit), is_credit=is_credit)


def _line(line: Any, quantity_tag: str) -> dict[str, str]:
    """A price may be that of several units. A line's own allowances are in its amount already."""
    price, base = _text(line, "Price/PriceAmount"), number(_text(line, "Price/BaseQuantity"))
    quantity, total = _text(line, quantity_tag), _text(line, "LineExtensionAmount")
    units, each, net = number(quantity), number(price), number(total)
    discount = -_adjustment(line)
    if each is not None and base and base != 1:
        # Colombia's invoices repeat the quantity there, beside the price of one unit.
        is_for_one = (
            base == units
            and net is not None
            and abs(each * base - discount - net) < abs(each - discount - net)
        )
        price = price if is_for_one else f"{(each / base).quantize(Decimal('1e-6')).normalize():f}"
    counted = line.find(_path(quantity_tag))
    codes = (f"Item/{sort}ItemIdentification/ID" for sort in ("Sellers", "Standard", "Buyers"))
    return {
        "sku": _text(line, *codes),
        "name": _text(line, "Item/Name", "Item/Description"),
        "quantity": quantity,
        "unit of measure": "" if counted is None else pack_of(counted.get("unitCode", "")),
        "price": price,
        "discount": f"{discount:f}" if discount > 0 else "",
        "total": total,
    }


def _adjustment(element: Any, sign: int = 0) -> Decimal:
    """Its charges less its allowances; with a sign, only those of that sign."""
    amounts = (
        (number(_text(one, "Amount")) or Decimal())
        * (1 if _text(one, "ChargeIndicator") in ("true", "1") else -1)
        for one in element.iterfind(_path("AllowanceCharge"))
    )
    return sum((amount for amount in amounts if amount * sign >= 0), Decimal())


def _foot(root: Any, *, is_credit: bool) -> dict[str, str]:
    """A credit note's total is sometimes written with its sign."""
    stated = {
        name: _text(root, f"LegalMonetaryTotal/{name}Amount")
        for name in ("AllowanceTotal", "ChargeTotal", "TaxInclusive", "Payable")
    }
    total = stated["TaxInclusive" if number(stated["TaxInclusive"]) else "Payable"]
    return {
        "Discount": stated["AllowanceTotal"] or f"{-_adjustment(root, -1):f}",
        "Shipping and charges": stated["ChargeTotal"] or f"{_adjustment(root, 1):f}",
        "Tax": _text(root, "TaxTotal/TaxAmount"),
        "Total": total.lstrip("-") if is_credit else total,
    }
