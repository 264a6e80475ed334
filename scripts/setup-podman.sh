#!/usr/bin/env bash
# Sets up rootless podman on Debian or Ubuntu for one unprivileged user, with a base image made on this
# machine, so that no image registry is needed. It can be run again safely.
#
#   sudo scripts/setup-podman.sh [USER]     the default user, leakbench, is created if it is missing
set -euo pipefail

user=${1:-leakbench}
image=localhost/leak-bench-base
here=$(cd "$(dirname "$0")" && pwd)

if [ "$(id -u)" != 0 ]; then
  echo "This script installs packages and adds a user. Run it with sudo." >&2
  exit 2
fi

packages=(podman runc uidmap slirp4netns netavark aardvark-dns iptables mmdebstrap git)
if ! dpkg -s "${packages[@]}" >/dev/null 2>&1; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "${packages[@]}" >/dev/null
fi

id "$user" >/dev/null 2>&1 || useradd --create-home --shell /bin/bash "$user"
for file in /etc/subuid /etc/subgid; do
  touch "$file"
  grep -q "^$user:" "$file" && continue
  first=$(awk -F: 'BEGIN { n = 100000 } $2 + $3 > n { n = $2 + $3 } END { print n }' "$file")
  echo "$user:$first:65536" >>"$file"
done

# Writes one of the user's podman files, unless they already have their own.
configure() {
  runuser -u "$user" -- sh -c 'd=$1/.config/containers; mkdir -p "$d"; [ -e "$d/$2" ] || cat >"$d/$2"' \
    sh "$(getent passwd "$user" | cut -d: -f6)" "$1"
}
# crun 1.8 rejects hybrid cgroups, and without a systemd session there is no journal or cgroup manager.
configure containers.conf <<'CONF'
[engine]
runtime = "runc"
cgroup_manager = "cgroupfs"
events_logger = "file"
CONF
# The default can be vfs, which copies the whole image for every container.
configure storage.conf <<'CONF'
[storage]
driver = "overlay"
CONF

if ! "$here/as-podman-user.sh" "$user" podman image exists "$image"; then
  echo "Making the base image $image"
  mmdebstrap --quiet --variant=essential --include=apt,ca-certificates bookworm - |
    "$here/as-podman-user.sh" "$user" podman import --quiet - "$image" >/dev/null
fi

echo "Rootless podman is ready for $user. leak-bench builds on $image."
