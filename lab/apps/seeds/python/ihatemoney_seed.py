from base64 import b64encode

from ihatemoney.wsgi import application
from seed_content import ACCOUNT, ARTICLES, PEOPLE

client = application.test_client()
name, password = ACCOUNT["name"], ACCOUNT["password"]
headers = {"Authorization": "Basic " + b64encode(f"{name}:{password}".encode()).decode()}


def create(path: str, **fields: object) -> None:
    response = client.post(f"/api/projects{path}", data=fields, headers=headers)
    if response.status_code != 201:
        raise RuntimeError(f"Could not create {path}: {response.text}")


create("", id=name, name="Office kitty", password=password, contact_email=ACCOUNT["email"])
for person in PEOPLE:
    create(f"/{name}/members", name=person)
for index, article in enumerate(ARTICLES):
    create(
        f"/{name}/bills",
        what=article["title"],
        date=f"2025-03-{index + 1:02}",
        amount=12 + index * 37 % 90,
        payer=index % len(PEOPLE) + 1,
        payed_for=list(range(1, 3 + index % 5)),
        bill_type="Expense",
    )
