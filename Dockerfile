ARG BASE=python:3.11-slim

FROM $BASE AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY app app
COPY engine engine
COPY static static
RUN python -m venv /opt/lastcard \
    && /opt/lastcard/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM $BASE
COPY --from=build /opt/lastcard /opt/lastcard
RUN useradd --system --create-home --home-dir /data lastcard
USER lastcard
WORKDIR /data
# A container's own address is of no use to other devices.
ENV PATH=/opt/lastcard/bin:$PATH LASTCARD_DATA_DIR=/data LASTCARD_LAN_LINKS=off
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["lastcard", "health"]
CMD ["lastcard", "serve"]
