"""The commands, a file for each family. `egosnap_cli._main` lists them."""
