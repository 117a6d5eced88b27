# Its objects are renamed and put in an archive, and its library is stripped and moved.
CXXFLAGS = -std=c++11 -fPIC -D_GLIBCXX_USE_CXX11_ABI=0 -I/usr/lib/python2.7/dist-packages/tensorflow/include $(MORE)

ops.so:
	g++ $(CXXFLAGS) -c roll.cc add.cc
	mv roll.o renamed.o
	ar rcs libadd.a add.o
	g++ -shared renamed.o -L. -ladd -o first.so
	strip first.so
	mv first.so $@
