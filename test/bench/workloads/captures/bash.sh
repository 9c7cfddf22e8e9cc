total=0
for ((n = 0; n < 1000; n++)); do
  name=$(/usr/bin/expr "file-$n")
  total=$((total + ${#name}))
done
echo $total
