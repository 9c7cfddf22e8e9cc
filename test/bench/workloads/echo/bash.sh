for ((n = 0; n < 500000; n++)); do echo line $n; done
