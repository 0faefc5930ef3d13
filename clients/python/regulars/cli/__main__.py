from regulars.cli import main

main(prog_name="regulars")
