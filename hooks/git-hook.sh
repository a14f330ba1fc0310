# >>> editgate: `editgate uninstall` removes these lines
editgate_run() {
    # A GUI client's PATH may lack editgate, so the Python that installed this hook comes first.
    # PYTHONPATH is set aside, since it could make Python run the code that is being checked.
    if [ -x @PYTHON@ ] && [ -d @PACKAGE@ ]; then
        EDITGATE_PYTHONPATH=${PYTHONPATH-} PYTHONPATH= @PYTHON@ -P -m editgate "$@"
    elif command -v editgate >/dev/null 2>&1; then
        EDITGATE_PYTHONPATH=${PYTHONPATH-} PYTHONPATH= editgate "$@"
    else
        echo "editgate is not installed, so this change was NOT checked." >&2
        return @IF_ABSENT@
    fi
}
@CALL@
# <<< editgate
