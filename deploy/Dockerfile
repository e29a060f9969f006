# From the project's root: docker build --file deploy/Dockerfile --tag alkkagi .
# Then: docker run -e ALKKAGI_DOMAIN=alkkagi.example.com -p 0.0.0.0:443:8080 -p 0.0.0.0:80:80 -v alkkagi:/data alkkagi
FROM rust:1.93-bookworm AS build
WORKDIR /alkkagi
COPY . .
RUN scripts/dist alkkagi-server

FROM debian:bookworm-slim
RUN useradd --system alkkagi && install --directory --owner alkkagi /data
COPY --from=build /alkkagi/dist/alkkagi /opt/alkkagi
USER alkkagi
# The default database and the certificates are kept here.
WORKDIR /data
# With ALKKAGI_DOMAIN this port speaks HTTPS, and port 80 redirects to it.
ENV ALKKAGI_LISTEN=0.0.0.0:8080
EXPOSE 8080 80
ENTRYPOINT ["/opt/alkkagi/alkkagi-server"]
