"""The baseline for a roll: it counts in its session, with the same CSRF check and redirect."""

from flask import Flask, redirect, session
from flask_wtf.csrf import CSRFProtect, generate_csrf


def create_app():
    app = Flask(__name__)
    app.secret_key = "benchmark"
    CSRFProtect(app)

    @app.get("/")
    def show():
        token = f'<input type="hidden" name="csrf_token" value="{generate_csrf()}">'
        return f'<form method="post">{token}<button>{session.get("count", 0)}</button></form>'

    @app.post("/")
    def count():
        session["count"] = session.get("count", 0) + 1
        return redirect("/", 303)

    app.add_url_rule("/empty", "empty", lambda: "")
    return app
