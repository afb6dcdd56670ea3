"""Django's settings, driven by `HERMES_*` environment variables."""

from datetime import timedelta
from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.management.utils import get_random_secret_key
from filelock import FileLock

from hermes_resume.paths import TEMPLATES_DIR, data_dir

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = data_dir()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


def _stored_secret(path: Path) -> str:
    with FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.stat().st_size:
            path.touch(mode=0o600)
            path.write_text(get_random_secret_key(), encoding="utf-8")
        return path.read_text(encoding="utf-8")


SECRET_KEY = env.str("HERMES_SECRET_KEY", "") or _stored_secret(DATA_DIR / "secret-key")
DEBUG = env.bool("HERMES_DEBUG", False)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]

DATABASES = {
    "default": env.db_url_config(env.str("HERMES_DATABASE_URL"))
    if env.str("HERMES_DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": str(DATA_DIR / "hermes.sqlite3")}
}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A transaction that starts as a reader can't wait for the write lock, and fails at once with "database is locked".
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    # For its copy of Swagger UI.
    "ninja",
    "pool",
    "hermes_resume.accounts",
    "hermes_resume.background",
    "hermes_resume.runs",
    "hermes_resume.sources",
    "hermes_resume.agents",
    "feedback",
    "hermes_resume.web",
]

# The worker calls each with the time, every few seconds. They are named here since some are in a layer above it.
DUE_WORK_FINDERS = [
    "hermes_resume.background.schedules.queue_due_tasks",
    "feedback.evaluations.queue_stale_evaluations",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "hermes_resume.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "hermes_resume.web.middleware.ShowRefusals",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "hermes_resume.urls"
APPEND_SLASH = False

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "hermes_resume.web.context.navigation",
            ]
        },
    }
]

# Static files are served from the installed packages, so there is no collectstatic step.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_CALLABLE = "hermes_resume.web.views.accounts.locked_out"
CSRF_FAILURE_VIEW = "hermes_resume.web.views.errors.csrf_failure"

TIME_ZONE = env.str("HERMES_TIME_ZONE", "UTC")
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "filters": {"hide_link_secrets": {"()": "hermes_resume.log_filters.HideLinkSecrets"}},
    "loggers": {name: {"filters": ["hide_link_secrets"]} for name in ("django.request", "django.security.csrf")},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
}
