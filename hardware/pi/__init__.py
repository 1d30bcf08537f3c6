"""The board wired straight to a Raspberry Pi. Nothing else imports RPi.GPIO or neopixel."""
