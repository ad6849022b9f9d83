from egosnap_cli import main

main(prog_name="egosnap")
