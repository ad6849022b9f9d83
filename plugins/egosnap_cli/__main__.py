from egosnap_cli import main

main()
