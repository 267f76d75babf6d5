# An image of the tactus command. Its context is the unpacked archive:
#   docker build -f deploy/Dockerfile -t tactus:0.2.0 tactus-0.2.0
FROM eclipse-temurin:17-jre

COPY tactus tactus.jar /opt/tactus/
COPY lib /opt/tactus/lib/

# The server keeps its key under HOME, and relative paths start there. A numeric user lets Kubernetes check runAsNonRoot.
RUN mkdir /data && chown 10001:0 /data && chmod g+w /data
USER 10001
ENV HOME=/data
WORKDIR /data

# The JVM's own default is a quarter of the container's memory.
ENV JAVA_OPTS=-XX:MaxRAMPercentage=50
ENV TACTUS_BIND=0.0.0.0
EXPOSE 7777/udp

# The launcher replaces itself with the JVM, so SIGTERM reaches the server.
ENTRYPOINT ["/opt/tactus/tactus"]
CMD ["serve", "--no-console"]
