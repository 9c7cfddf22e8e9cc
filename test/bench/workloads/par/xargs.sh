seq 0 999 | xargs -P8 -n1 /usr/bin/true && echo 1000
