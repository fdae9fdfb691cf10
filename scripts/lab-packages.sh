#!/usr/bin/env bash
# The browser, fonts and word list that recording and the reader's training lines are drawn with.
set -euo pipefail
packages=(chromium-headless-shell wamerican-small fonts-{cantarell,crosextra-carlito,dejavu-core,font-awesome,inter,lato}
  fonts-{liberation,noto-cjk,noto-color-emoji,noto-core,open-sans,roboto-unhinted,urw-base35}
  fonts-{cabin,clear-sans,comic-neue,crosextra-caladea,go,jetbrains-mono,karla,league-spartan,manrope,paratype}
  fonts-{materialdesignicons-webfont,quicksand,roboto-slab,sil-charis,sora}
  fonts-{arphic-uming,baekmuk,droid-fallback,ipaexfont-mincho,ipafont-gothic,morisawa-bizud-gothic,motoya-l-cedar}
  fonts-{mplus,nanum,unfonts-core,vlgothic,wqy-microhei,wqy-zenhei})
dpkg -s "${packages[@]}" >/dev/null 2>&1 && exit
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
