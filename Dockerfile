FROM python:3.11-slim AS build
RUN python -m venv --without-pip /opt/rally
# Apart from the source, so that a change to it does not fetch these again.
COPY requirements.txt /source/
RUN pip --python /opt/rally/bin/python install --no-cache-dir -r /source/requirements.txt
COPY . /source
RUN pip --python /opt/rally/bin/python install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 1000 --user-group --no-create-home --home-dir /data rally \
    && install -d -o rally -g rally -m 700 /data
COPY --from=build /opt/rally /opt/rally
ENV PATH=/opt/rally/bin:$PATH RALLY_DATA_DIR=/data RALLY_HOST=0.0.0.0 RALLY_PORT=8000 RALLY_SMTP_PORT=2525
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 8000 2525
HEALTHCHECK --interval=30s --timeout=10s --start-period=60s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', int(os.environ['RALLY_PORT'])); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["rally"]
CMD ["serve"]
