from gptad_lint.cli import main

main()
