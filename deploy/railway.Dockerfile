# Made from the Dockerfile by `make generate`.
ARG BASE=python:3.13-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src
COPY pyproject.toml constraints.txt ./
RUN python3 -m venv --without-pip /opt/throwdown \
    && python3 -c "import tomllib; project = tomllib.load(open('pyproject.toml', 'rb'))['project']; print(*project['dependencies'], *project['optional-dependencies']['cluster'], sep='\n')" > requirements.txt \
    && python3 -m pip --python /opt/throwdown/bin/python install --constraint constraints.txt --requirement requirements.txt
COPY . .
RUN python3 -m pip --python /opt/throwdown/bin/python install --no-deps . \
    && install --mode 644 deploy/healthcheck.py /opt/throwdown/

FROM ${BASE}
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data throwdown \
    && install --directory --owner throwdown --group throwdown /data
COPY --from=build /opt/throwdown /opt/throwdown
ENV PATH=/opt/throwdown/bin:$PATH \
    THROWDOWN_HOST=0.0.0.0 \
    THROWDOWN_DB=/data/lobby.db \
    THROWDOWN_IN_CONTAINER=1
WORKDIR /data
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["python3", "-I", "/opt/throwdown/healthcheck.py"]
# Railway mounts /data as root's. Hand it over, and then stop being root.
ENTRYPOINT ["sh", "-c", "chown -R 10001:10001 /data && exec setpriv --reuid 10001 --regid 10001 --clear-groups throwdown \"$@\"", "sh"]
CMD ["serve"]
