ARG BASE=python:3.11-slim

FROM $BASE AS build
WORKDIR /source
COPY constraints.txt ./
RUN python -m venv /opt/build && /opt/build/bin/pip install --no-cache-dir --constraint constraints.txt hatchling
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY engine engine
COPY static static
RUN /opt/build/bin/hatchling build --target wheel

FROM $BASE
# The dependencies come first, so that a change of the code does not install them again.
COPY pyproject.toml constraints.txt /source/
RUN cd /source \
    && python -c "import tomllib as t; print(*t.load(open('pyproject.toml', 'rb'))['project']['dependencies'], sep='\n')" > needs \
    && python -m venv /opt/lastcard \
    && /opt/lastcard/bin/pip install --no-cache-dir --constraint constraints.txt --requirement needs
COPY --from=build /source/dist /source/dist
RUN /opt/lastcard/bin/pip install --no-cache-dir --no-deps --no-index /source/dist/*.whl \
    && install -d -o 999 -g 999 /data
# Fixed, because it owns the rooms on the volume.
USER 999:999
WORKDIR /data
VOLUME /data
# A container's own address is of no use to other devices.
ENV PATH=/opt/lastcard/bin:$PATH HOME=/data LASTCARD_DATA_DIR=/data LASTCARD_LAN_LINKS=off
EXPOSE 8000
# In bash, because starting Python would cost more than the idle server does.
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["bash", "-c", "port=${LASTCARD_PORT:-${PORT:-8000}} host=${LASTCARD_HOST:-127.0.0.1}; exec 3<>/dev/tcp/${host//[^[:alnum:].:-]}/${port//[^0-9]} && printf 'HEAD /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ $status = 200 ]"]
CMD ["lastcard", "serve"]
