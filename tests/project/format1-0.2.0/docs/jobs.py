def run():
    """This function return a list of all open files."""
    # Copy the file to the the server before you restart it.
