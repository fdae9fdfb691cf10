#!/usr/bin/env bash
# The browser, fonts and word list that recording and the reader's training lines are drawn with.
set -euo pipefail
packages=(chromium-headless-shell wamerican-small fonts-{cantarell,crosextra-carlito,dejavu-core,font-awesome,inter,lato}
  fonts-{liberation,noto-cjk,noto-color-emoji,noto-core,open-sans,roboto-unhinted,urw-base35})
dpkg -s "${packages[@]}" >/dev/null 2>&1 && exit
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
