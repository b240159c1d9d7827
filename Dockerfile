ARG BASE=python:3.13-slim

FROM ${BASE} AS build
ENV PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore
WORKDIR /src
# The dependencies get a layer of their own, so that a change to the code doesn't fetch them again.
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
# By number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8765
HEALTHCHECK --interval=30s --timeout=5s --start-period=30s CMD ["python3", "-I", "/opt/throwdown/healthcheck.py"]
# No shell in between: the server itself gets SIGTERM.
ENTRYPOINT ["throwdown"]
CMD ["serve"]
