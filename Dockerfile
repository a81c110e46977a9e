FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir /src && rm -r /src

# The container may run as any user, who then has no home of their own for caches.
ENV HOME=/tmp
USER 1000:1000
WORKDIR /data
ENTRYPOINT ["kgterms"]
CMD ["--help"]
