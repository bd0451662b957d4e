"""The page as files, for the server to send and for `pasyans site` to write."""
