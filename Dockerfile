# docs/hosts/docker.md explains how to run this image.

FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/kings-corner \
    && /opt/kings-corner/bin/pip install --no-cache-dir "/src[fast]"

FROM python:3.13-slim
COPY --from=build /opt/kings-corner /opt/kings-corner
# A new volume takes its owner and mode from this folder.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data kings \
    && install -d -o kings -g kings -m 700 /data
ENV PATH=/opt/kings-corner/bin:$PATH KINGS_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
VOLUME /data
HEALTHCHECK --interval=60s --timeout=30s --start-period=180s CMD ["kings-corner", "health"]
ENTRYPOINT ["kings-corner"]
CMD ["run", "--pace-restarts"]
