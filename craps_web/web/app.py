"""The app factory."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from flask import Flask, Response
from flask_wtf.csrf import CSRFProtect

from . import database, errors, rendering
from .friends import lobby, news, quick_polls, seat, table_pages
from .hosting import assets, bodies, cookies, headers, jobs, proxies
from .hosting.secret_files import site_secrets, stored_secret
from .hosting.settings import RESOURCE_ROOT, defaults_for, instance_folder, read_settings
from .lab import views as lab
from .learn import course, drill, maths, rules, simulate
from .logbook import entry, logbook, manage
from .play import classic, fairness, figures, new_game, strategy, table
from .scorer import score
from .session import autosave, game_cookie, own_game
from .today import views as today

_DEFAULTS = {
    # Other Flask apps on localhost would overwrite a cookie named "session".
    "SESSION_COOKIE_NAME": "craps",
    "SESSION_COOKIE_SAMESITE": "Lax",
    # Otherwise a slow page in another tab would bring back an old bankroll.
    "SESSION_REFRESH_EACH_REQUEST": False,
    # The longest that Chromium keeps a cookie.
    "PERMANENT_SESSION_LIFETIME": timedelta(days=400),
    "WTF_CSRF_TIME_LIMIT": None,
    # proxies.check_referrer does this instead.
    "WTF_CSRF_SSL_STRICT": False,
    "MAX_CONTENT_LENGTH": bodies.MAX_BODY,
    "MAX_FORM_MEMORY_SIZE": bodies.MAX_BODY,
    "PUBLIC_URL": None,
    "HSTS": False,
    "TRUSTED_PROXIES": 0,
    "LARGE_JOBS": 2,
    # This is well below nginx's default timeout of one minute.
    "JOB_SECONDS": 25,
}


def build_app(test_config: Mapping[str, Any] | None = None) -> Flask:
    """Create the app. Raises SettingsError if a setting is wrong or the secret cannot be stored."""
    instance = instance_folder()
    app = Flask("craps_web", root_path=str(RESOURCE_ROOT), instance_path=str(instance))
    config = app.config
    chosen = read_settings(instance) | dict(test_config or {})
    config.update(_DEFAULTS | defaults_for(chosen.get("PUBLIC_URL")) | chosen)
    config["SECRET_KEY"] = config["SECRET_KEY"] or stored_secret(instance)
    config["SECRET_KEY_FALLBACKS"] = site_secrets(config, instance)[1:]
    # Flask-WTF ignores the fallbacks. Given a list, it signs with the last and accepts any.
    config["WTF_CSRF_SECRET_KEY"] = [*config["SECRET_KEY_FALLBACKS"], config["SECRET_KEY"]]
    # Some versions of Werkzeug take an empty list to mean that no host is trusted.
    config["TRUSTED_HOSTS"] = [host.lower() for host in config["TRUSTED_HOSTS"] or ()] or None

    # A costly page's turn and the body limit both come before the CSRF check reads the form.
    jobs.init_app(app)
    bodies.init_app(app)
    CSRFProtect(app)
    app.before_request(proxies.check_referrer)
    for part in (game_cookie, own_game, cookies, autosave, news):
        part.init_app(app)
    for part in (assets, rendering, headers, errors, database):
        part.init_app(app)
    for page in (classic, table, figures, new_game, strategy, score, lab, fairness, today):
        app.register_blueprint(page.blueprint)
    for page in (course, drill, maths, rules, simulate, logbook, entry, manage):
        app.register_blueprint(page.blueprint)
    for page in (lobby, seat, table_pages):
        app.register_blueprint(page.blueprint)
    app.add_url_rule("/healthz", "healthz", lambda: Response("ok\n", mimetype="text/plain"))

    wsgi: Any = proxies.with_lower_case_host(quick_polls.with_quick_polls(app.wsgi_app, app))
    if config["APPLICATION_ROOT"] != "/":
        wsgi = proxies.under_prefix(wsgi, config["APPLICATION_ROOT"])
    if config["TRUSTED_PROXIES"]:
        wsgi = proxies.behind_proxies(wsgi, config["TRUSTED_PROXIES"])
    app.wsgi_app = wsgi  # type: ignore[method-assign]
    return app
