"""View -> scene -> frame. A scene says what each light means; the page draws the same one."""
