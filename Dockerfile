# Any Debian-like image whose python3 is 3.11 or later and has venv.
ARG BASE=python:3.11-slim-bookworm

FROM ${BASE} AS build
RUN python3 -m venv /opt/uv && /opt/uv/bin/pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/pitbook UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The libraries come first, so that a change to the code reuses their layer.
COPY pyproject.toml uv.lock ./
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-install-project
COPY . .
RUN /opt/uv/bin/uv sync --frozen --no-dev --no-editable

FROM ${BASE}
RUN useradd --uid 10001 --create-home --home-dir /var/lib/pitbook --shell /usr/sbin/nologin pitbook
COPY --from=build /opt/pitbook /opt/pitbook
ENV PATH=/opt/pitbook/bin:$PATH PYTHONUNBUFFERED=1 \
    PITBOOK_HOST=0.0.0.0 PITBOOK_PORT=8000 PITBOOK_DATA=/var/lib/pitbook
USER 10001
WORKDIR /var/lib/pitbook
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=30s CMD ["python", "-c", \
    "import http.client, os; api = http.client.HTTPConnection('127.0.0.1', os.environ['PITBOOK_PORT']); api.request('GET', '/readyz'); raise SystemExit(api.getresponse().status != 200)"]
ENTRYPOINT ["pitbook"]
CMD ["serve"]
