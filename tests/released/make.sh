#!/usr/bin/env bash
# Makes the files of one release with that release's own command:
#   make.sh RELEASED_COMMAND FOLDER WEB_SHOP_URL
# The web shop is an empty PostgreSQL database. Paths, the user and the host's name end up in the
# files, so run it where they say nothing of you.
set -euo pipefail
command=$1 target=$(realpath -m "$2") web_shop=$3
export HUELLITAS_HOME=$PWD/huellitas HUELLITAS_LANG=en
load() { # NAME CONTENT OPTION...
  printf "$2" > "$1"
  "$command" import "$1" "${@:3}" || [ $? = 3 ]
}

mkdir -p "$HUELLITAS_HOME" "$target" inbox
echo '{"version": 1, "currency": "MXN", "theme": "dark"}' > "$HUELLITAS_HOME/settings.json"
load catalogo.csv 'sku;name;price;stock;counted_on;barcode;category\n007;Arnés;$ 1.250,50;10;2025-01-01;7790001000019;Paseo\nB2;Cama;30,00;5;2025-01-01;;\nC3;Bol;12,00;In stock.;;;\n'
load kira.csv 'codigo,descripcion,precio\n55,ARNES CH,700\n' --kind products --supplier Kira --link 55=007 --save-recipe Kira
load remito.csv 'supplier,delivery_note,shipment_date,sku,quantity,price\nKira,R1,2025-02-01,55,4,700\n'
load ventas.csv 'date,name,quantity,total\n2025-02-02,Cama,1,30\n2025-02-02,Cama,1,30\n' --kind sales
load caja.csv 'Nro;Cuando;Plata\n1;03/04/2025;45.900\n2;03/04/2025;doce\n' --kind sales --map sale_id=Nro \
  --map date=Cuando --map total=Plata --decimal , --date-order dmy --save-recipe caja
load motores.csv 'source,sku,name,Weight\np,1,Motor,32 g\n' --kind parts
load clientes.csv 'email,first_name,last_name,address\nana@example.com,Ana,Paz,Calle 1\n'
"$command" publish webshop "$web_shop" --create-tables
load precios.csv 'sku,price\nB2,35\n' --kind products
load error.csv 'sku,price\nC3,1200\n' --kind products
"$command" undo 10
"$command" schedule add inbox --at 07:30 --recipe caja

"$command" backup "$target/backup.zip"
"$command" recipes caja > "$target/recipe.json"
for kind in products orders sales parts customers; do
  "$command" export $kind -o "$target/$kind.csv"
done
cp "$HUELLITAS_HOME"/{settings,automation}.json "$target"
gzip --no-name < "$HUELLITAS_HOME/huellitas.db" > "$target/huellitas.db.gz"
