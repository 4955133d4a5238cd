-- macOS hands a link to an app as an event, which the window's library does not pass on. This app takes it.

on open location link
	do shell script "open -n -b visavis.game --args open -- " & quoted form of link
end open location

on run
	do shell script "open -b visavis.game"
end run
