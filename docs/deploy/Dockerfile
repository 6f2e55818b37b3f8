# Build this from the top of the repository, as docs/hosting.md shows.
FROM python:3.11-slim

COPY pyproject.toml README.md /usr/src/craps/
COPY craps_web /usr/src/craps/craps_web
COPY templates /usr/src/craps/templates
COPY static /usr/src/craps/static
RUN python3 -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir "/usr/src/craps[postgres]"
RUN useradd --uid 10001 craps && install -d -o craps -g craps -m 700 /data

ENV PATH=/opt/venv/bin:$PATH
ENV CRAPS_INSTANCE=/data
USER craps
VOLUME /data
EXPOSE 8000

# An https public_url trusts the name 127.0.0.1. If you set trusted_hosts yourself, include it.
HEALTHCHECK CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/healthz'); assert c.getresponse().status == 200"]
# This form starts no shell, so the SIGTERM of `docker stop` reaches the server.
CMD ["craps-web", "serve", "--host", "0.0.0.0", "--port", "8000"]
