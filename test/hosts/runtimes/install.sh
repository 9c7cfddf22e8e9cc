#!/bin/sh
# Installs the JavaScript runtimes of the host tests. It needs micromamba.
set -eu
cd "$(dirname "$0")"

install_node() {
  micromamba create --yes --quiet --channel conda-forge --prefix "$PWD/node_modules/.node-$1" "nodejs=$1"
}

npm ci
install_node 26
node --version | grep -q '^v20\.' || install_node 20
