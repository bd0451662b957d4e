from pasyans.cli.main import main

main()
