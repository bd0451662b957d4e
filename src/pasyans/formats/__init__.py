"""What players store and send: game documents and exports."""
