set -o pipefail
total=0
for ((n = 0; n < 300; n++)); do
  total=$((total + $(/usr/bin/expr "file-$n" | /usr/bin/tr a-z A-Z | /usr/bin/wc -c)))
done
echo $total
