# The importer with no window. Build from the project's root: docker build -f packaging/Dockerfile .
FROM python:3.11-slim

COPY pyproject.toml README.md packaging/constraints.txt /source/
COPY huellitas_desktop /source/huellitas_desktop
COPY resources /source/resources
COPY docs /source/docs
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source \
    && rm -r /source \
    && useradd --uid 1000 huellitas \
    && install -d -o huellitas /data /inbox

USER huellitas
ENV HUELLITAS_HOME=/data
CMD ["huellitas", "watch", "/inbox"]
