from pathlib import Path

SQLALCHEMY_DATABASE_URI = f"sqlite:///{Path('bills.db').resolve()}"
SECRET_KEY = "throw-away"
SESSION_COOKIE_SECURE = False
MAIL_SUPPRESS_SEND = True
# Every episode signs in, so the hash is cheap and sign-ins are not rationed.
PASSWORD_HASH_METHOD = "pbkdf2:sha256:1"
RATELIMIT_ENABLED = False
