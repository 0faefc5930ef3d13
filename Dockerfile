FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv --without-pip /opt/regulars \
 && pip --python /opt/regulars/bin/python install --no-cache-dir --constraint requirements.lock .
# "ENGLISH MULTILINGUAL" adds the models for other languages, else fetched when first needed.
ARG EMBEDDERS=ENGLISH
RUN REGULARS_CACHE_DIR=/var/cache/regulars \
    /opt/regulars/bin/python -m regulars_service.process.prefetch $EMBEDDERS

FROM python:3.13-slim
RUN useradd --uid 10001 --home-dir /var/lib/regulars regulars \
 && install --directory --owner regulars --mode 700 /var/lib/regulars
COPY --from=build /opt/regulars /opt/regulars
COPY --from=build --chown=10001 /var/cache/regulars /var/cache/regulars
# These addresses need REGULARS_TLS_CERT and REGULARS_TLS_KEY, or REGULARS_ALLOW_PLAINTEXT.
ENV PATH=/opt/regulars/bin:$PATH \
    REGULARS_DATA_DIR=/var/lib/regulars \
    REGULARS_CACHE_DIR=/var/cache/regulars \
    REGULARS_LISTEN=0.0.0.0:50051 \
    REGULARS_HTTP_LISTEN=0.0.0.0:8050 \
    REGULARS_CONSOLE_LISTEN=0.0.0.0:8051
USER 10001
WORKDIR /var/lib/regulars
VOLUME /var/lib/regulars
EXPOSE 50051 8050 8051
HEALTHCHECK --interval=15s --timeout=10s --start-period=2m \
    CMD ["python", "-m", "regulars_service.process.health"]
ENTRYPOINT ["regulars"]
CMD ["serve"]
