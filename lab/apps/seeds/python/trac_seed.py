from seed_content import ARTICLES, PEOPLE
from trac.env import Environment
from trac.ticket.model import Ticket

project = Environment("project")
project.config.set("header_logo", "src", "common/trac_banner.png")
project.config.save()
for index, article in enumerate(ARTICLES):
    ticket = Ticket(project)
    ticket.populate(
        {
            "summary": article["title"],
            "description": article["text"],
            "status": "new",
            "reporter": PEOPLE[index % len(PEOPLE)],
            "type": ("defect", "enhancement", "task")[index % 3],
            "priority": ("major", "minor", "critical", "trivial")[index % 4],
            "milestone": f"milestone{index % 3 + 1}",
        }
    )
    ticket.insert()
