# From the top of the checkout: docker build -f docker/Dockerfile -t warren .

# Debian 12 or later, or another system with apt and the same names for its packages.
ARG BASE=debian:12-slim

FROM ${BASE} AS build
WORKDIR /source
# By itself, so that a change to the source does not install everything again.
COPY scripts/lib.sh scripts/
RUN bash -c 'source scripts/lib.sh && install_packages "${build_packages[@]}"'
COPY . .
RUN cmake --preset release -DBUILD_TESTING=OFF \
    && cmake --build build --target warren-server --parallel "$(nproc)" \
    && cmake --install build --component server --strip --prefix /staged
RUN docker/library-packages build/warren-server >/packages

FROM ${BASE}
COPY --from=build /packages /tmp/packages
RUN apt-get update \
    && xargs apt-get install -y --no-install-recommends </tmp/packages \
    && rm -rf /tmp/packages /var/lib/apt/lists/* /var/cache/apt/archives/*.deb \
    && install -d -o 7420 -g 7420 -m 700 /data
COPY --from=build /staged /usr/local
COPY docker/health /usr/local/bin/warren-health

USER 7420:7420
ENV WARREN_BIND=:: WARREN_DATA=/data WARREN_METRICS_PORT=7421
VOLUME /data
# The last two are the page and SSH, which are off until WARREN_PUBLIC is set to 1.
EXPOSE 7420 7480 7422
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["warren-health"]
STOPSIGNAL SIGTERM
ENTRYPOINT ["warren-server"]
