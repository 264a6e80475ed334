#!/usr/bin/env bash
# Runs a command beside a Docker Engine of its own, which has no network and is removed afterwards. It needs dockerd
# and the user that setup-podman.sh prepared. That user's newest sandbox image is the base, since it has every tool.
#
#   sudo scripts/with-docker.sh USER COMMAND...
set -euo pipefail

if [ "$#" -lt 2 ] || [ "$(id -u)" != 0 ]; then
  echo "Usage, as root: $0 USER COMMAND..." >&2
  exit 2
fi
user=$1
shift
as_user() { "$(dirname "$0")/as-podman-user.sh" "$user" "$@"; }

base=$(as_user podman images --format '{{.Repository}}:{{.Tag}}' | sed -n '\|^localhost/leak-bench:|p' | sed -n 1p)
if [ -z "$base" ]; then
  echo "$user has no sandbox image yet. Run \"npm run bench -- doctor\" as that user." >&2
  exit 2
fi

root=$(mktemp -d /var/tmp/docker-XXXXXX)
chmod 711 "$root"
export DOCKER_HOST=unix://$root/docker.sock
unshare --net --mount dockerd --host "$DOCKER_HOST" --group "$(id -gn "$user")" --data-root "$root/data" \
  --exec-root "$root/exec" --pidfile "$root/pid" --bridge none --iptables=false >"$root/log" 2>&1 &
engine=$!
trap 'kill "$engine" 2>/dev/null || true; wait "$engine" || true; rm -rf "$root"' EXIT
until docker info >/dev/null 2>&1; do
  kill -0 "$engine" 2>/dev/null || { tail "$root/log" >&2; exit 1; }
  sleep 0.2
done

as_user podman save --quiet "$base" | docker load --quiet
docker tag "$base" localhost/leak-bench-base
as_user env DOCKER_HOST="$DOCKER_HOST" LEAK_BENCH_TEST_DOCKER="$DOCKER_HOST" "$@"
