"""Made-up names, places, prices and dates: page content that belongs to no language."""

from faker import Faker

LOCALES = (
    "en_US en_GB en_IN es_ES pt_BR fr_FR de_DE ru_RU tr_TR ar_AA hi_IN zh_CN ja_JP ko_KR it_IT pl_PL nl_NL sv_SE id_ID"
)
KINDS = ("name", "name", "name", "first_name", "last_name", "company", "city", "street_address", "email", "user_name")
PATTERNS = ("$%#.##", "%#,## €", "£%##", "¥%,###", "₹%##", "%", "%#", "%# %", "INV-####", "??-####", "+%# ### ####")
DATES = ("%Y-%m-%d", "%d.%m.%Y", "%b %d, %Y", "%H:%M", "%m/%d/%y %I:%M %p")


def made_up_values() -> list[str]:
    Faker.seed(0)
    values: list[str] = []
    for locale in LOCALES.split():
        fake = Faker(locale)
        for _ in range(4):
            values += [getattr(fake, kind)() for kind in KINDS]
            values += [fake.bothify(pattern) for pattern in fake.random_sample(PATTERNS, 3)]
            values += [fake.date(fake.random_element(DATES), 1_900_000_000), fake.file_name(), fake.domain_name()]
    return values
