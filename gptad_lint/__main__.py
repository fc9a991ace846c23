from gptad_lint.cli.main import main

main()
