from kgterms.cli import main

main()
