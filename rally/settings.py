"""Settings, all read from the environment. docs/hosting/reference.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import platformdirs

from rally.config import addresses, data_folder, development, environment, mail_settings, rehearsal

_PACKAGE = Path(__file__).resolve().parent
# The wheel carries templates and static files inside this package; a checkout, beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG: bool = environment.text(development.FLAG) == "1"
_usual_folder = development.DATA_DIR if DEBUG else platformdirs.user_data_dir("rally-post")
RALLY_DATA_DIR = Path(environment.text("RALLY_DATA_DIR", _usual_folder)).expanduser().absolute()
RALLY_HOST: str = environment.host("RALLY_HOST", "127.0.0.1")
if DEBUG:
    development.require_private_address(RALLY_HOST)
_pages = addresses.pages(RALLY_HOST, environment.port("RALLY_PORT", 8000))
# Sharing on a network opens the pages to it, and not the mail receiver.
RALLY_PAGES_HOST: str = _pages.host
RALLY_PORT: int = _pages.port
RALLY_SHARED: str = _pages.shared
RALLY_SMTP_PORT: int = environment.port("RALLY_SMTP_PORT", 2525)
_public_url = _pages.public_url
RALLY_BASE_URL: str = _public_url or environment.local_url(RALLY_HOST, RALLY_PORT)
RALLY_SWEEP_SECONDS: float = environment.seconds("RALLY_SWEEP_SECONDS", 5)
REDIS_URL: str = environment.redis_url("REDIS_URL")
RALLY_WEB_WORKERS: int = environment.whole_number(
    "RALLY_WEB_WORKERS", 2 if REDIS_URL else 1, least=1, most=environment.MOST_WEB_WORKERS
)
_database = environment.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": RALLY_DATA_DIR / "rally.sqlite3",
}
_rehearsal = rehearsal.mark(RALLY_DATA_DIR, _database)
RALLY_REHEARSAL: bool = os.path.exists(_rehearsal)

# Security

SECRET_KEY = environment.text("SECRET_KEY") or (
    data_folder.read_key(_rehearsal) if RALLY_REHEARSAL else data_folder.secret_key(RALLY_DATA_DIR)
)
if RALLY_HOST in environment.EVERY_INTERFACE and not _public_url:
    # Visitors will use a name that we cannot know. No link is ever built from the Host header.
    ALLOWED_HOSTS = ["*"]
else:
    _host = urlsplit(RALLY_BASE_URL).hostname or ""
    ALLOWED_HOSTS = [f"[{_host}]" if ":" in _host else _host, "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [_public_url] if _public_url else []
_https = RALLY_BASE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https
if _https:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = bool(environment.whole_number("RALLY_HTTPS_REDIRECT", 1, least=0, most=1))
    SECURE_SSL_HOST = urlsplit(RALLY_BASE_URL).netloc.removesuffix(":443")
    SECURE_REDIRECT_EXEMPT = [r"^healthz"]
    # A shared address is often borrowed, and may serve plain HTTP tomorrow.
    SECURE_HSTS_SECONDS = 60 * 60 if RALLY_SHARED else 365 * 24 * 60 * 60
SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains would shut browsers out of a club's plain HTTP sites.
    "security.W021",  # Preloading needs that too, and takes months to undo.
]
RALLY_API_PER_MINUTE: int = environment.whole_number(
    "RALLY_API_PER_MINUTE", 20_000, least=0, most=100_000_000
)
RALLY_INVITATION_ONLY: bool = environment.switch("RALLY_INVITATION_ONLY")
RALLY_WEBHOOK_HOSTS: frozenset[tuple[str, int | None]] = environment.hosts("RALLY_WEBHOOK_HOSTS")
# Well over any one form's limit, so that a file a little too large gets that form's advice.
RALLY_BODY_MEGABYTES: int = 10
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000  # An organiser can tick each of 4,000 names.
SESSION_ENGINE = "accounts.sessions"
# Cookies ignore ports, so a developer would be signed out of their real site on this machine.
SESSION_COOKIE_NAME = "dev_sessionid" if DEBUG else "sessionid"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
RALLY_PROXIES: int = environment.whole_number("RALLY_PROXIES", _pages.proxies, least=0, most=9)
RALLY_COUNT_PROXIES: bool = _pages.may_be_proxied and not environment.text("RALLY_PROXIES")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "style-src": ["'self'"],
        "img-src": ["'self'", "data:"],  # The API page's stylesheet holds its own icons.
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

# Pages

INSTALLED_APPS = [
    "operations",
    "operations.identity",
    "moderation",  # Before tournaments, so that it hears first of a deleted organiser.
    "tournaments",
    "ratings",
    "games",
    "notifications",
    "accounts",
    "mailroom",
    "django_htmx",
    "ninja",
    "allauth",
    "allauth.account",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "rally.middleware.local_only.LocalOnly",
    "rally.middleware.body_size.BufferChunkedBody",
    "rally.middleware.https.AssumeHttps",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "rally.middleware.content_policy.ContentPolicy",
    "operations.resubmission.middleware.CountOnce",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "rally.middleware.body_size.BodySize",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "rally.middleware.proxies.CountProxies",
    "accounts.middleware.stay_signed_in",
    "accounts.middleware.local_time",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",  # allauth will not start without it.
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.gates.barred.TellBarredPlayer",
    "accounts.gates.members_only.AskStrangerToSignIn",
    "accounts.gates.owners_name.AskOwnersName",
]
MESSAGE_STORAGE = "operations.resubmission.middleware.LevelRecordingStorage"
ROOT_URLCONF = "rally.urls"
_AUTH_AND_MESSAGES = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
]
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "environment": "rally.jinja.environment",
            "context_processors": [*_AUTH_AND_MESSAGES, "accounts.template_helpers.context"],
        },
    },
    {
        # Only for the admin and the API's documentation page.
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                *_AUTH_AND_MESSAGES,
            ],
        },
    },
]
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
TIME_ZONE = "UTC"
USE_I18N = False

# Database

if _database["ENGINE"].endswith("sqlite3"):
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        # A transaction that reads first cannot wait for the write lock: it fails at once.
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL",
        "timeout": 30,
    }
else:
    _database["CONN_HEALTH_CHECKS"] = True
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Signing in

AUTH_USER_MODEL = "accounts.Player"
LOGIN_URL = "account_login"

# Mail

mail_settings.load(RALLY_DATA_DIR)
_imap, _provider = mail_settings.imap_account(), mail_settings.provider()
RALLY_HAS_REAL_MAIL: bool = bool(_imap or mail_settings.outgoing_mail(_provider))
_outgoing = {} if RALLY_REHEARSAL else mail_settings.outgoing_mail(_provider)
RALLY_IMAP = None if RALLY_REHEARSAL else _imap
RALLY_IMAP_SECONDS: float = environment.seconds("RALLY_IMAP_SECONDS", 30)
RALLY_REPLY_ADDRESS: str = mail_settings.reply_address(_imap)
RALLY_REPLY_DOMAIN: str = RALLY_REPLY_ADDRESS.partition("@")[2]
RALLY_FROM_EMAIL: str = mail_settings.sender(RALLY_REPLY_ADDRESS, _imap)
RALLY_MAIL_PER_DAY: int = mail_settings.allowance("RALLY_MAIL_PER_DAY")
RALLY_MAIL_PER_HOUR: int = mail_settings.allowance("RALLY_MAIL_PER_HOUR")
RALLY_KEEP_MAIL_DAYS: int = mail_settings.keep_days()
RALLY_MAIL_PROVIDER: str = "" if RALLY_REHEARSAL else _provider
RALLY_LOCAL_MAILBOX: bool = not _outgoing
ANYMAIL: dict[str, str] = mail_settings.anymail(RALLY_MAIL_PROVIDER)
DEFAULT_FROM_EMAIL = RALLY_FROM_EMAIL
globals().update(_outgoing)
if DEBUG:
    development.require_no_services(redis=bool(REDIS_URL), real_mail=bool(_outgoing or RALLY_IMAP))

# Celery

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_USE_SSL = environment.redis_tls(REDIS_URL)
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = (
    # With Redis down a request gives up at once. Sweeps find lost work, so Redis need not.
    {"max_retries": 0, "socket_timeout": 0.5, "socket_connect_timeout": 0.5, "ack_emulation": False}
    if REDIS_URL
    else {"polling_interval": 0.05}
)
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
# A solo worker reads nothing while it works, so it needs no limit. With one, acknowledgements
# lost in a restart of Redis would use it up, and the worker would never take another task.
CELERY_WORKER_PREFETCH_MULTIPLIER = 0
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Django's default prints nothing with DEBUG off. The one handler hides secrets.
LOGGING_CONFIG = "rally.logs.configure"
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "rally.logs.Formatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        },
    },
    "handlers": {"stderr": {"class": "rally.logs.Handler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A 404 or a refused order is no news to the operator.
        "django.request": {"level": "ERROR"},
        # Granian gives this a handler of its own as the web process starts, just before Django.
        "_granian": {"handlers": [], "level": "ERROR", "propagate": True},
    },
}
