from django.core.files.base import ContentFile
from oscar.apps.address.models import Country
from oscar.apps.catalogue.models import Category, Product, ProductClass
from oscar.apps.partner.models import Partner
from seed_content import picture

RANGE = {"Kitchen": ["Bowl", "Tray", "Ladle"], "Office": ["Lamp", "Desk"], "Garden": ["Planter", "Bench"]}

Country.objects.create(iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)
goods = ProductClass.objects.create(name="Homeware")
partner = Partner.objects.create(name="Warehouse")
for department, things in RANGE.items():
    category = Category.add_root(name=department)
    for title in (f"{material} {thing}" for thing in things for material in ("Oak", "Copper", "Steel", "Stone")):
        product = Product.objects.create(title=title, product_class=goods, description="Made to last.")
        product.categories.add(category)
        product.images.create(original=ContentFile(picture(product.pk), f"{product.pk}.png"))
        product.stockrecords.create(partner=partner, partner_sku=title, price=9 + product.pk * 37 % 90, num_in_stock=40)
