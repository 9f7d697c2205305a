"""A small shop with a supplier, for the jobs at the counter."""

from huellitas_desktop.importing.answers import ByThePack

COLLAR, BAG, BOX, STRANGE = "7790001000019", "7790001000026", "17790001000016", "7799999999995"
CATALOGUE = f"""sku,name,price,stock,min_stock,barcode,category,brand,counted_on
A,Collar rojo,14000,3,10,{COLLAR},Paseo,,2025-01-01
B,"Royal Canin Mini Adult 7,5 kg",60000,4,,{BAG},Alimento,Royal Canin,2025-01-01
C,Royal Canin Mini Adult 3 kg,27000,1,2,,Alimento,Royal Canin,2025-01-01
D,Royal Canin Mini Adult 30 kg,200000,1,,,Alimento,Royal Canin,2025-01-01
P,Pro Plan Gato 1kg,9000,5,,,Alimento,,2025-01-01
L,Royal Canin Mini suelto,9000,,,,Alimento,,
"""
LIST = """codigo,descripcion,costo unitario,u x b
K-1,COLLAR ROJO,8000,12
K-2,RC MINI AD 7.5KG,40000,1
K-3,RC MINI AD 3KG,18000,4
"""
ORDER = """supplier,order_id,order_date,sku,name,quantity,price
Kira,77,2025-02-01,K-1,COLLAR ROJO,48,8000
Kira,77,2025-02-01,K-2,RC MINI AD 7.5KG,2,40000
"""


def stock_up(shop):
    shop.load("products", CATALOGUE)
    links = {"K-1": "A", "K-2": "B", "K-3": "C"}
    shop.load("products", LIST, supplier="Kira", links=links, by_the_pack=ByThePack.NEITHER)
    return shop


def on_order(shop):
    return {item: n for item, n in shop.report("stock", "item", "on_order") if n != "0"}
