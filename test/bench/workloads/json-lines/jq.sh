jq -n 'reduce (inputs | select(.paid) | .price) as $price (0; . + $price)' "$1"
