#!/usr/bin/env bash
# Three tasks on the example shop, with the commands that an agent would use.
# Start `python examples/shop_server.py`, then run: bash examples/agent/tasks.sh [URL]
# The last task stops before paying, with status 6, and leaves the session "shop" open.
set -euo pipefail
shop=${1:-http://127.0.0.1:8000/}
export EGOSNAP_SESSION=shop CARD=${CARD:-4242424242424242}

# Print the first ref on standard input that comes before these words.
ref() { grep -oE "@[0-9]+ \[[a-z]+\] \"$1\"" | awk 'NR == 1 { print $1 }'; }

echo "== Which notifications await my review?"
page=$(egosnap open "$shop" --policy "$(dirname "$0")/policy.toml" --downloads . --trace trace.jsonl)
egosnap click "$(ref Inbox <<<"$page")"
egosnap wait --text "review requested"
egosnap snapshot --search "review requested" --urls

echo "== Download yesterday's orders."
egosnap goto "${shop}orders.html"
page=$(egosnap snapshot)
egosnap fill "$(ref Date <<<"$page")" "$(date -d yesterday +%F 2>/dev/null || date -v-1d +%F)"
egosnap click "$(ref "Export CSV" <<<"$page")"

echo "== Check out."
egosnap goto "${shop}checkout.html"
egosnap wait --text "Card number"
page=$(egosnap snapshot)
egosnap fill "$(ref "Card number" <<<"$page")" --env CARD
egosnap fill "$(ref Expiry <<<"$page")" 12/39
egosnap fill "$(ref "Security code" <<<"$page")" 987
egosnap click "$(ref Continue <<<"$page")"
egosnap wait --text "Confirm payment"
egosnap click "$(egosnap snapshot | ref "Pay now")"
