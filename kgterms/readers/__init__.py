"""From files to documents. `discovery.find_files` is the way in; each format's module is imported when it is met."""
